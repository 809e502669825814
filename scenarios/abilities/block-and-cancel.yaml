name: A running ability owns tags, and blocks and cancels others by theirs

abilities:
  Reload: {tags: [Action.Reload], script: await(delay(2))}
  Heal: {tags: [Action.Heal], cancellable: false, script: await(delay(1))}
  Roll:
    owns_tags: [State.Rolling]
    blocks: [Action]
    cancels: [Action]
    script: await(delay(0.5))
players:
  p1: {abilities: [Reload, Heal, Roll]}
  p2: {}
network: {rtt: 200ms}
rules: {replicate_owned_tags: true}

script:
  - {at: 0ms, by: p1, tap: Reload}
  - {at: 0ms, by: p1, tap: Heal}
  - {at: 200ms, by: p1, tap: Roll}
  - {at: 400ms, by: p1, tap: Reload}

expect:
  - {view: p1, ability: Reload, sequence: [activated, cancelled, refused]}
  - {view: p1, ability: Reload, event: refused, reason: tags-blocked, because: Action}
  - {view: server, actor: p1, ability: Reload, sequence: [activated, cancelled]}
  - {view: server, actor: p1, ability: Heal, sequence: [activated, ended]}
  - {view: p1, tag: State.Rolling, at: 200ms, is: true}
  - {view: p1, tag: State.Rolling, at: 700ms, is: false}   # not a round trip later
  - {view: p2, actor: p1, tag: State.Rolling, sequence: [false, true, false]}
