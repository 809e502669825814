name: A montage that is cut in its blend-out tells nobody, unless an option of 5.3 is set

montages:
  Round: {length: 1s, blend_out: 250ms}
  Stance: {length: 500ms}
abilities:
  Fire: {montage: Round}
  SafeFire:
    script: |
      local ending = await(montage("Round", {interrupt_after_blend_out = true}))
      if ending ~= "interrupted" then error(ending) end
  Switch: {montage: Stance}
players:
  late: {abilities: [Fire, Switch]}
  early: {abilities: [Fire, Switch]}
  safe: {abilities: [SafeFire, Switch]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: late, tap: Fire}
  - {at: 0ms, by: early, tap: Fire}
  - {at: 0ms, by: safe, tap: SafeFire}
  - {at: 700ms, by: early, tap: Switch}
  - {at: 900ms, by: late, tap: Switch}
  - {at: 900ms, by: safe, tap: Switch}
  - {at: 3s, by: late, tap: Fire}

expect:
  - {view: late, montage: Round, sequence: [started, blend-out, interrupted]}
  - {view: late, ability: Fire, sequence: [activated, refused]}
  - {view: server, actor: late, ability: Fire, sequence: [activated]}
  - {finding: stuck-ability, count: 2}
  - {view: early, ability: Fire, event: ended, between: [700ms, 700ms]}
  - {view: safe, ability: SafeFire, event: ended, between: [900ms, 900ms]}
