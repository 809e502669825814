name: A reload that only its owner's montage gave up does not stay open on the server
include: [kit:shooter]
montages: {Flinch: {length: 200ms}}
abilities:
  Flinch: {policy: local-only, montage: Flinch}
players:
  p1: {class: Soldier, abilities: [Flinch], attributes: {RifleMagazine: 2}}
network: {rtt: 100ms}
script:
  - {at: 200ms, by: p1, tap: Reload}
  - {at: 600ms, by: p1, tap: Flinch}
duration: 3s
expect:
  - {view: server, ability: Reload, sequence: [activated, cancelled]}
  - {view: server, attribute: RifleMagazine, sequence: [2]}
