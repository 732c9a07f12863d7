rules:
  a:
    deny: Stop: not here
