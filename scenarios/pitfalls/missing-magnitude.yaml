name: An effect without its set-by-caller value does nothing
attributes: {Vitals: {Health: 50}}
effects:
  Heal: {modifiers: [{attribute: Health, add: {set_by_caller: Data.Heal}}]}
abilities:
  Mend:
    script: apply("Heal")
players:
  p1: {abilities: [Mend]}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Mend}

expect:
  - {finding: missing-magnitude}
  - {view: p1, attribute: Health, is: 50}
