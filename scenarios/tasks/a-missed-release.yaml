name: With Unreal's default, a wait misses the release of a quick tap
abilities:
  Missing: {script: 'await(delay(0.1)) await(input_release({already_released = false}))'}
  Noticing: {script: await(delay(0.1)) await(input_release())}
  Holding: {script: 'await(delay(0.1)) await(input_press({already_pressed = true}))'}
players: {p1: {abilities: [Missing, Noticing, Holding]}}
network: {rtt: 100ms}
script:
  - {at: 0ms, by: p1, tap: Missing}
  - {at: 0ms, by: p1, tap: Noticing}
  - {at: 0ms, by: p1, press: Holding}
expect:
  - {view: p1, ability: Missing, event: ended, count: 0}
  - {view: server, ability: Noticing, event: ended, count: 1}
  - {view: server, ability: Holding, event: ended, count: 1}
