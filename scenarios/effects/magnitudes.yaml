name: A magnitude comes from a curve, an attribute, the caller or a script

attributes:
  Stats: {Strength: 2, ByCurve: 1, BySource: 1, ByTarget: 1, ByCaller: 1, ByScript: 1}
curves:
  Growth: {1: 10, 5: 50}
effects:
  Everything:
    modifiers:
      - {attribute: ByCurve, add: {curve: Growth, coefficient: 0.5}}
      - {attribute: BySource, add: {attribute: Strength, pre_add: 1, coefficient: 2, post_add: 2}}
      - {attribute: ByTarget, add: {attribute: Strength, of: target}}
      - {attribute: ByCaller, add: {set_by_caller: Data.Bonus}}
      - attribute: ByScript
        add:
          custom: attribute("Strength", source()) * attribute("Strength") + level()
abilities:
  Bestow:
    script: |
      apply("Everything", "golem", {level = 3, set_by_caller = {["Data.Bonus"] = 7}})
players:
  p1: {abilities: [Bestow]}
npcs:
  golem: {attributes: {Strength: 5}}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Bestow}
  - {at: 1s, by: server, apply: Everything, to: p1}

expect:
  # Predicted at once, and the server works out the same.
  - {view: p1, actor: golem, attribute: ByCurve, at: 0ms, is: 16}
  - {view: p1, actor: golem, attribute: ByCurve, sequence: [1, 16]}
  - {view: p1, actor: golem, attribute: BySource, sequence: [1, 9]}
  - {view: p1, actor: golem, attribute: ByTarget, sequence: [1, 6]}
  - {view: p1, actor: golem, attribute: ByCaller, sequence: [1, 8]}
  - {view: p1, actor: golem, attribute: ByScript, sequence: [1, 14]}
  # The step gave no value.
  - {view: p1, attribute: ByCaller, sequence: [1]}
  - {finding: missing-magnitude, view: server, count: 1}
