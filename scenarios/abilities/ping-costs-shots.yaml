name: A cooldown's end is not predicted, so every shot also waits a round trip

effects:
  Recover: {duration: 500ms, grants_tags: [Cooldown.Fire]}
abilities:
  Fire: {cooldown: Recover, retry_while_held: true}
players:
  lan: {abilities: [Fire]}
  near: {abilities: [Fire], network: {rtt: 100ms}}
  far: {abilities: [Fire], network: {rtt: 200ms}}
duration: 10s

script:
  - {at: 0ms, by: lan, press: Fire}
  - {at: 0ms, by: near, press: Fire}
  - {at: 0ms, by: far, press: Fire}

expect:
  - {view: lan, ability: Fire, event: activated, count: 19}
  - {view: near, ability: Fire, event: activated, count: 17}
  - {view: far, ability: Fire, event: activated, count: 15}
