name: With prediction on targets switched off, an enemy's health waits for the server

attributes:
  Body: {Health: 100}
effects:
  Wound: {modifiers: [{attribute: Health, add: -25}], cues: [Cue.Blood]}
abilities:
  Stab:
    script: apply("Wound", "bandit")
players:
  p1: {abilities: [Stab]}
npcs: {bandit: {}}
network: {rtt: 200ms}
rules: {predict_target_effects: false}

script:
  - {at: 0ms, by: p1, tap: Stab}

expect:
  - {view: p1, actor: bandit, attribute: Health, at: 190ms, is: 100}
  - {view: p1, actor: bandit, attribute: Health, sequence: [100, 75]}
  - {view: p1, actor: bandit, cue: Cue.Blood, sequence: [executed]}
