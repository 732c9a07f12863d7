x-about: Holds each plan until a person has approved it in a browser.

rules:
  gate:
    description: Every plan waits for a review.
    event: PermissionRequest
    review_plan:
    examples:
      hits: [{tool: ExitPlanMode}]
      misses: [{tool: WebFetch}]

  nudge:
    description: Suggests plan mode, once, for a long typed prompt.
    event: UserPromptSubmit
    match: {prompt: '/\A.{201}/s', has_plan: false}
    unless:
      - permission_mode: plan
      - source: [system, loop_wakeup, schedule_wakeup, poll_event]
      - prompt: '/\A\s*(<[\w-]+>|\/[\w:-]+(\s|\Z))/' # the client's own messages, and slash commands
    context: >-
      If this task takes several steps, enter plan mode first, so that the user can review the
      plan before the work starts.
    examples:
      hits:
        - &long >-
          Move the billing code out of the web application into a service of its own, keep the old
          endpoints working through a thin proxy, migrate the stored invoices to the new schema,
          and add tests for the proxy and the migration.
      misses: [Fix the typo., {prompt: *long, has_plan: true}, {prompt: *long, source: system}]

  key:
    description: Keeps the reviewer's key from the agent.
    event: PreToolUse
    match:
      - command: {program: hookc serve}
      - reads: //**/hookc/review
    deny:
      reason: Only the user may approve a plan.
      suggest: Submit the plan, and wait for the review.
    examples:
      hits: [hookc serve, cat ~/.local/state/hookc/review/key]
      misses: [hookc plan]
