"""`review_plan`: holds a plan until a person has approved it."""
