rules:
  a: {event: Stop, warn: One.}
  a: {event: Stop, warn: Two., warn: Three.}
