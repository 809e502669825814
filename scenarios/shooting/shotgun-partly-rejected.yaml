name: A shotgun blast whose pellets are partly rejected
include: [kit:shooter]
override:
  weapons: {Shotgun: {validation: retrace, spread: 20}}

players:
  hunter: {abilities: [FireShotgun], effects: [HoldingShotgun]}
npcs:
  deer: {position: [2m, 0], attributes: {MaxHealth: 500, Health: 500}}
network: {rtt: 200ms}
seed: 1   # It places the pellets.

script:
  - {at: 0ms, by: hunter, aim: deer}
  # The deer has taken a step that the hunter has not seen yet.
  - {at: 450ms, by: deer, walk_to: [2m, 40]}
  - {at: 500ms, by: hunter, tap: FireShotgun}

expect:
  - {view: hunter, marker: Shotgun, event: shown, count: 9, between: [500ms, 500ms]}
  - {view: hunter, marker: Shotgun, event: confirmed, count: 6, between: [700ms, 700ms]}
  - {view: hunter, marker: Shotgun, event: dropped, count: 3, between: [700ms, 700ms]}
  - {view: server, actor: hunter, weapon: Shotgun, event: replaced, reason: missed, count: 3}
  - {view: hunter, actor: deer, attribute: Health, sequence: [500, 428]}
  - {view: hunter, attribute: ShotgunMagazine, sequence: [8, 7]}
