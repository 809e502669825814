name: One call that carries the total keeps the connection open
abilities:
  Report:
    script: call_server("Call.Hit", 600)
players:
  p1: {abilities: [Report]}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Report}

expect:
  - {finding: unsettled, count: 0}
  - {view: p1, ability: Report, event: confirmed}
