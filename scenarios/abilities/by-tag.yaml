name: Abilities are started and cancelled by tag, and an event's source must have the right tags
abilities:
  Run: {tags: [Ability.Move.Run], script: await(confirm_or_cancel())}
  Shield: {tags: [Ability.Move.Shield, Ability.Steady], script: await(confirm_or_cancel())}
  Fly: {tags: [Ability.Move.Fly]}
  Start: {script: activate_by_tag("Ability.Move")}
  Stumble: {script: 'cancel_by_tag("Ability", {except = {"Ability.Steady"}})'}
  Parry:
    triggers: [{event: Event.Attacked}]
    source_requires: [Stance.Melee]
    target_blocked_by: [Status.Asleep]
players: {p1: {abilities: [Run, Shield, Start, Stumble, Parry]}}
npcs: {orc: {}}
network: {rtt: 100ms}
script:
  - {at: 0ms, by: p1, tap: Start}
  - {at: 500ms, by: p1, tap: Stumble}
  - {at: 1s, every: 500ms, times: 3, by: p1, event: Event.Attacked, source: orc}
  - {at: 1200ms, by: server, add_tag: Stance.Melee, to: orc, replicated: true}
  - {at: 1800ms, by: p1, add_tag: Status.Asleep}
expect:
  - {view: server, actor: p1, ability: Run, sequence: [activated, cancelled]}
  - {view: server, actor: p1, ability: Shield, sequence: [activated]}
  - {view: p1, ability: Fly, event: refused, count: 0}
  - {view: p1, ability: Parry, sequence: [refused, activated, ended, refused]}
  - {view: server, actor: p1, ability: Parry, sequence: [activated, ended]}
