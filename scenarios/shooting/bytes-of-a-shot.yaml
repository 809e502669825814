name: One confirmed rifle shot adds under 100 bytes to each link
include: [kit:shooter]
players:
  shooter: {class: Soldier}
  victim: {class: Soldier, position: [10m, 0]}
network: {rtt: 100ms}
script:
  - {at: 0ms, by: shooter, aim: victim}
  - {at: 1s, by: shooter, tap: FireRifle}
expect:
  - {view: shooter, marker: Rifle, sequence: [shown, confirmed]}
  # From the press to the last acknowledgement. An idle link has a keep-alive of 11 bytes there.
  - {view: shooter, traffic: up, bytes: {min: 50, max: 110}, between: [1s, 1260ms]}
  - {view: shooter, traffic: down, bytes: {min: 50, max: 99}, between: [1s, 1260ms]}
  - {view: victim, traffic: down, bytes: {min: 20, max: 99}, between: [1s, 1260ms]}
