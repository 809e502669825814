name: A slow that the client has not heard of yet causes a correction
include: [kit:character]
players:
  p1: {}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, move: [1, 0]}
  - {at: 1s, by: server, apply: Slow, to: p1}
  - {at: 2s, by: p1, move: stop}

expect:
  # For a round trip, less a frame, it walked 300 cm/s too fast.
  - {view: p1, correction: count, is: 1}
  - {view: p1, correction: total, is: 55, within: 0.1}
  - {figure: movement-correction, view: p1, min: 54.9, max: 55.1}
  - {view: p1, position: x, is: 870, within: 0.1}
