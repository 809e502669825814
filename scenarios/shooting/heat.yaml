name: Automatic fire heats a weapon and widens its spread, and a pause cools it
weapons:
  Gatling: {interval: 80ms, spread: {0: 0, 4: 8}, heat_per_shot: 2, cooling: 10}
abilities:
  Fire: {weapon: Gatling, retry_while_held: true}
players:
  p1: {abilities: [Fire]}
network: {rtt: 100ms}

script:
  - {at: 1s, by: p1, press: Fire}
  - {at: 1.45s, by: p1, release: Fire}
  - {at: 2s, by: p1, tap: Fire}

expect:
  # A shot every 100ms adds 2, and 1 of that cools before the next. Heat stops at the curve's end.
  - {view: p1, weapon: Gatling, notified: [0, 2, 4, 6, 6, 0]}
  - {view: server, ability: Fire, event: activated, count: 6}
