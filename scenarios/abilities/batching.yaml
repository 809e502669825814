name: A batch sends activation, targets and end as one message, under one key
include: [../kits/revolver.yaml]

abilities:
  Plain: &snapshot
    cost: SpendRound
    script: |
      local hits = await(target_data(function() return {{actor = "bandit"}} end))
      if not commit() then return end
      cue("Cue.Bang")
      if is_server() then apply("BulletWound", hits[1].actor) end
  Batched: {<<: *snapshot, batch: true}
players:
  sheriff: {abilities: [Plain, Batched]}
network: {rtt: 200ms}

script:
  - {at: 100ms, by: sheriff, tap: Plain}
  - {at: 1050ms, by: sheriff, tap: Batched}

expect:
  - {view: sheriff, traffic: up, between: [100ms, 100ms], bytes: {min: 45}}
  - {view: sheriff, traffic: up, between: [1050ms, 1050ms], bytes: {min: 1, max: 30}}
  - {view: sheriff, attribute: Rounds, sequence: [6, 5, 4]}
  - {view: sheriff, cue: Cue.Bang, event: executed, count: 2}
  - {view: sheriff, actor: bandit, attribute: Health, sequence: [100, 65, 30]}
