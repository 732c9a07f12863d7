x-about: Tells you when the agent needs you, and when it has finished.

rules:
  permission:
    description: The agent is waiting for a permission.
    event: Notification
    match: {notification_type: permission_prompt}
    notify: "{{ message }}"
    examples:
      hits: [permission_prompt]
      misses: [auth_success]

  finished:
    description: The agent has finished its turn.
    event: Stop
    notify: Claude has finished.
    examples:
      hits: [{last_assistant_message: Done.}]
