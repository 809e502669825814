name: An effect with its set-by-caller value heals
attributes: {Vitals: {Health: 50}}
effects:
  Heal: {modifiers: [{attribute: Health, add: {set_by_caller: Data.Heal}}]}
abilities:
  Mend:
    script: apply("Heal", {set_by_caller = {["Data.Heal"] = 20}})
players:
  p1: {abilities: [Mend]}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Mend}

expect:
  - {finding: missing-magnitude, count: 0}
  - {view: p1, attribute: Health, sequence: [50, 70]}
