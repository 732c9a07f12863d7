rules:
  a:
    match:
      writes: *.py
