name: More reliable messages than fit in flight close the connection
abilities:
  Report:
    script: for _ = 1, 600 do call_server("Call.Hit", 1) end
players:
  p1: {abilities: [Report]}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Report}

expect:
  - {finding: unsettled, view: p1}
