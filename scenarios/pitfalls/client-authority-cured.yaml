name: Only the server sets the base value
attributes: {Vitals: {Mana: 20}}
abilities:
  Meditate:
    script: if is_server() then set_base("Mana", 100) end
players:
  p1: {abilities: [Meditate]}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Meditate}

expect:
  - {finding: client-authority, count: 0}
  - {view: p1, attribute: Mana, sequence: [20, 100]}
