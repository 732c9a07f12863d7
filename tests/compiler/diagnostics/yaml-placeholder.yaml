rules:
  a:
    warn: {{ file }}
