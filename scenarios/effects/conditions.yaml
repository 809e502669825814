name: Effects that follow, block, and go on a condition
attributes: {Stats: {Speed: 100}}
effects:
  Freeze:
    duration: infinite
    blocks: [Ability.Move]
    removed_when: {requires: [Status.Burning]}
    also_applies:
      - {effect: Chill, copy_set_by_caller: true}
      - {effect: Brittle, source: {requires: [Perk.Frost]}}
  Chill: {duration: 1s, modifiers: [{attribute: Speed, add: {set_by_caller: Data.Slow}}]}
  Brittle: {duration: 1s}
  Burn: {duration: 1s, grants_tags: [Status.Burning]}
  Frost: {duration: infinite, grants_tags: [Perk.Frost]}
abilities:
  IceBlock: {script: 'apply("Freeze", {set_by_caller = {["Data.Slow"] = -30}})'}
  Dash: {tags: [Ability.Move.Dash]}
players: {p1: {abilities: [IceBlock, Dash]}}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: server, reject: next, for: p1}
  - {at: 0ms, by: p1, tap: IceBlock}
  - {at: 100ms, by: p1, tap: Dash}       # blocked by the prediction
  - {at: 300ms, by: p1, tap: Dash}
  - {at: 500ms, by: server, apply: Frost, to: p1}
  - {at: 1s, by: p1, tap: IceBlock}
  - {at: 1500ms, by: p1, tap: Dash}
  - {at: 2s, by: server, apply: Burn, to: p1}
  - {at: 2500ms, by: p1, tap: IceBlock}  # refused while it burns
  - {at: 2600ms, by: p1, tap: Dash}

expect:
  - {view: p1, ability: Dash, sequence: [refused, activated, ended, refused, activated, ended]}
  - {view: p1, attribute: Speed, sequence: [100, 70, 100, 70, 100]}
  - {view: p1, effect: Brittle, sequence: [0, 1, 0]}
  - {view: p1, effect: Brittle, at: 1050ms, is: 1}
  - {view: server, effect: Freeze, sequence: [0, 1, 0]}
  - {view: server, effect: Freeze, at: 2050ms, is: 0}
