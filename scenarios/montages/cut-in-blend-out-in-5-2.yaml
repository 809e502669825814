name: Before 5.3, no option reports a cut in the blend-out

rules: {engine: 5.2}
montages:
  Round: {length: 1s, blend_out: 250ms}
  Stance: {length: 500ms}
abilities:
  Fire: {script: 'await(montage("Round", {interrupt_after_blend_out = true}))'}
  Switch: {montage: Stance}
players: {p1: {abilities: [Fire, Switch]}}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Fire}
  - {at: 900ms, by: p1, tap: Switch}

expect:
  - {view: p1, ability: Fire, sequence: [activated]}
  - {finding: stuck-ability, count: 2}
