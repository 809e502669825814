name: The last round does not show as -1, though its cost arrives before its key
include: [kit:shooter]
players:
  p1: {class: Soldier, attributes: {RifleMagazine: 1}}
network: {rtt: 100ms}
script:
  - {at: 200ms, by: p1, tap: FireRifle}
expect:
  - {view: p1, attribute: RifleMagazine, notified: [0]}
