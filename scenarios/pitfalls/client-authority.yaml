name: A client tries to set a base value
attributes: {Vitals: {Mana: 20}}
abilities:
  Meditate:
    script: set_base("Mana", 100)
players:
  p1: {abilities: [Meditate]}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Meditate}

expect:
  - {finding: client-authority, view: p1, count: 1}
  - {view: p1, attribute: Mana, at: 150ms, is: 20}
