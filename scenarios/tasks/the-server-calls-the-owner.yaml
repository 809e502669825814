name: The owner's movement input is its own, and the server's run can call the owner's
properties: {Lean: {replicate: none}, Told: {replicate: none}}
arena: {speed: 600}
abilities:
  Roll:
    script: |
      set_property("Lean", move_input().y)
      if is_server() then call_owner("Call.Result", 7) end
      set_property("Told", (await(server_call("Call.Result"))))
  Charge:
    script: |
      on(delay(0, {repeats = true}), function() add_move_input({1, 0}) end)
      await(delay(0.5))
      end_ability()
players: {p1: {abilities: [Roll, Charge], position: [0, 0]}}
network: {rtt: 100ms}
script:
  - {at: 0ms, by: p1, move: [0, 1]}
  - {at: 200ms, by: p1, tap: Roll}
  - {at: 500ms, by: p1, move: stop}
  - {at: 1s, by: p1, tap: Charge}
expect:
  - {view: p1, property: Lean, is: 1}
  - {view: server, property: Lean, is: 0}
  - {view: p1, property: Told, at: 283ms, is: 0}
  - {view: p1, property: Told, is: 7}
  - {view: server, position: x, is: 300, within: 10}
  - {view: p1, correction: count, is: 0}
