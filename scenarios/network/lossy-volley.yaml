name: With a quarter of all packets lost, every shot still counts once
include: [../kits/revolver.yaml]

attributes:
  Bandolier: {Spare: 40}
effects:
  SpendSpare: {modifiers: [{attribute: Spare, add: -1}]}
abilities:
  Fan:
    cost: SpendSpare
    script: if commit() then cue("Cue.Bang") end
players:
  sheriff: {abilities: [Fan]}
  deputy: {}
network: {rtt: 160ms, jitter: 50ms, loss: 25%}

script:
  - {at: 0ms, by: sheriff, tap: Fan, every: 70ms, times: 24}

expect:
  - {view: sheriff, cue: Cue.Bang, event: executed, count: 24}
  - {view: deputy, actor: sheriff, cue: Cue.Bang, event: executed, count: {max: 24}}
  - {view: server, actor: sheriff, ability: Fan, event: activated, count: 24}
  - {view: server, actor: sheriff, attribute: Spare, is: 16}
  - {view: sheriff, attribute: Spare, is: 16}
  - {view: deputy, actor: sheriff, attribute: Spare, is: 16}
