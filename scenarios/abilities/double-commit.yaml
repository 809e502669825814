name: A custom call that commits again makes the server charge twice

attributes:
  Weapon: {Ammo: 30, Cells: 30}
effects:
  Round: {modifiers: [{attribute: Ammo, add: -1}]}
  Cell: {modifiers: [{attribute: Cells, add: {set_by_caller: Data.Cells, coefficient: -1}}]}
abilities:
  Careless:
    cost: Round
    script: |
      commit()
      call_server("Call.Fire")
      if is_server() then await(owner_call("Call.Fire")) commit() end
  Careful:
    respect_client_end: false # Or the owner's end would stop the server's run in its last wait.
    script: |
      await(delay(0.1))
      call_server_in_window("Call.Discharge", 4)
      local cells = is_server() and await(owner_call("Call.Discharge")) or 4
      apply("Cell", {set_by_caller = {["Data.Cells"] = cells}})
players:
  p1: {abilities: [Careless, Careful]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Careless}
  - {at: 500ms, by: p1, tap: Careful}

expect:
  - {finding: double-commit, count: 1}
  - {view: server, ability: Careless, event: committed, count: 2}
  - {view: p1, attribute: Ammo, sequence: [30, 29, 28]}
  - {view: p1, attribute: Cells, at: 600ms, is: 26}
  - {view: p1, attribute: Cells, sequence: [30, 26]}
