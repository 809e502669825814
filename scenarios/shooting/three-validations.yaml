name: Trust, retrace and rewind, on a strafing target at 200 ms
include: [kit:character]

weapons:
  Trusting: {validation: trust, <<: &gun {damage: 5, interval: 100ms, effects: Wound}}
  Retracing: {validation: retrace, <<: *gun}
  Rewinding: {validation: rewind, <<: *gun}
abilities:
  FireTrusting: {weapon: Trusting}
  FireRetracing: {weapon: Retracing}
  FireRewinding: {weapon: Rewinding}

players:
  trust: {abilities: [FireTrusting], position: [0, -100]}
  retrace: {abilities: [FireRetracing], position: [0, 0]}
  rewind: {abilities: [FireRewinding], position: [0, 100]}
  # Twice the lag puts the target further back than the 400ms that the weapon rewinds.
  laggard: {abilities: [FireRewinding], position: [0, 200], network: {rtt: 400ms}}
  target: {position: [10m, -6m]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: target, move: [0, 1]}
  - {at: 0ms, by: trust, aim: target}
  - {at: 0ms, by: retrace, aim: target}
  - {at: 0ms, by: rewind, aim: target}
  - {at: 0ms, by: laggard, aim: target}
  - {at: 1s, by: trust, tap: FireTrusting, every: 200ms, times: 5}
  - {at: 1s, by: retrace, tap: FireRetracing, every: 200ms, times: 5}
  - {at: 1s, by: rewind, tap: FireRewinding, every: 200ms, times: 5}
  - {at: 1s, by: laggard, tap: FireRewinding, every: 200ms, times: 5}
  - {at: 2.5s, by: target, move: stop}
duration: 3s

expect:
  - {view: trust, marker: Trusting, event: confirmed, count: 5}
  # By the time that a shot arrives, the target is 180 cm further on.
  - {view: retrace, marker: Retracing, event: shown, count: 5}
  - {view: retrace, marker: Retracing, event: dropped, count: 5}
  - {view: server, actor: retrace, weapon: Retracing, event: replaced, reason: missed, count: 5}
  - {view: rewind, marker: Rewinding, event: confirmed, target: target, count: 5}
  - {view: laggard, marker: Rewinding, event: dropped, count: 5}
  - {view: target, attribute: Health, is: 50}
