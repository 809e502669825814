name: An execution runs on the server alone, and may apply further effects

attributes:
  Body: {Health: 100, Armour: 4, Power: 30}
effects:
  Cleave:
    execution: |
      local damage = attribute("Power", source()) - attribute("Armour")
      modify("Health", -damage)
      modify("Armour", 0.5, "multiply")
      if damage > 27 then apply("Stagger") end
  Stagger: {duration: 500ms, grants_tags: [Status.Staggered]}
abilities:
  Swing:
    script: apply("Cleave", "troll")
players:
  p1: {abilities: [Swing]}
npcs: {troll: {}}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Swing, every: 500ms, times: 2}

expect:
  - {view: p1, actor: troll, attribute: Health, at: 190ms, is: 100}
  - {view: p1, actor: troll, attribute: Health, sequence: [100, 74, 46]}
  - {view: p1, actor: troll, tag: Status.Staggered, at: 600ms, is: false}
  - {view: p1, actor: troll, tag: Status.Staggered, sequence: [false, true, false]}
  - {finding: outside-window, count: 0}
