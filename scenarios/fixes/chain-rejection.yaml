name: A rejected strike takes its follow-up and its finisher along
# With --fixes none the server accepts both, since it knows of no chains.
rules: {fixes: [chain-rejection]}
attributes: {Vitals: {Mana: 100}}
effects:
  Cost: {modifiers: [{attribute: Mana, add: -10}]}
  Stun: {duration: 1s, grants_tags: [Status.Stunned]}
abilities:
  Strike:
    blocked_by: [Status.Stunned]
    script: |
      await(delay(0.05))
      activate("FollowUp")
  FollowUp:
    cost: Cost
    script: |
      commit()
      await(delay(0.05))
      activate("Finisher")
  Finisher:
    cost: Cost
    script: |
      commit()
      await(delay(0.5))
players:
  p1: {abilities: [Strike, FollowUp, Finisher]}
network: {rtt: 200ms}
script:
  - {at: 80ms, by: server, apply: Stun, to: p1}
  - {at: 100ms, by: p1, tap: Strike}
expect:
  - {view: server, attribute: Mana, sequence: [100]}
  - {view: server, ability: FollowUp, event: refused, reason: parent-rejected, count: 1}
  - {view: server, ability: Finisher, event: refused, reason: parent-rejected, count: 1}
  # The finisher stops with the first verdict, and does not wait for its own.
  - {view: p1, ability: Finisher, event: cancelled, between: [300ms, 300ms]}
  - {view: p1, attribute: Mana, at: 300ms, is: 100}
