name: A cooldown's gauge jumps back to full when the server's copy takes over

effects:
  Rest: {duration: 4s, grants_tags: [Cooldown.Leap]}
abilities:
  Leap: {cooldown: Rest}
hud:
  Gauge: {remaining: Cooldown.Leap}
players:
  p1: {abilities: [Leap]}
network: {rtt: 400ms}

script:
  - {at: 1s, by: p1, tap: Leap}
duration: 6s

expect:
  - {view: p1, hud: Gauge, at: 1s, is: 4}
  - {view: p1, hud: Gauge, at: 1.35s, is: 3.65}
  - {view: p1, hud: Gauge, at: 1.4s, is: 4}
  - {view: p1, hud: Gauge, at: 5.3s, is: 0.1}
  - {view: p1, hud: Gauge, is: 0}
