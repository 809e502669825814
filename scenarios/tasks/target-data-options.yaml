name: Target data that comes early, that the player confirms, and that comes many times
attributes: {Count: {Missed: 0, Kept: 0, Placed: 0, Shots: 0}}
effects:
  Missed: {modifiers: [{attribute: Missed, add: 1}]}
  Kept: {modifiers: [{attribute: Kept, add: 1}]}
  Placed: {modifiers: [{attribute: Placed, add: 1}]}
  Shot: {modifiers: [{attribute: Shots, add: 1}]}
libraries:
  Casting:
    script: |
      function here() return {{position = position()}} end
      return function(effect, cached)
        if is_server() then await(delay(0.2)) end
        await(target_data(here, {cached = cached}))
        if is_server() then apply(effect) end
        await(delay(0.6))
      end
abilities:
  Miss: {script: 'require("Casting")("Missed", false)'}
  Keep: {script: 'require("Casting")("Kept", true)'}
  Place:
    script: |
      require("Casting")
      if await(confirmed_target_data(here)) then apply("Placed") else cancel() end
  Burst:
    script: |
      require("Casting")
      local function shoot() apply("Shot") end
      on(owner_target_data({repeats = true}), shoot)
      if not is_local() then return end
      for _ = 1, 3 do
        on(target_data(here), shoot)
        await(delay(0.1))
      end
      end_ability()
players: {p1: {abilities: [Miss, Keep, Place, Burst]}}
network: {rtt: 100ms}
script:
  - {at: 0ms, by: p1, tap: Miss}
  - {at: 0ms, by: p1, tap: Keep}
  - {at: 1s, every: 1s, times: 2, by: p1, tap: Place}
  - {at: 1300ms, by: p1, confirm: Place}
  - {at: 2300ms, by: p1, decline: Place}
  - {at: 3s, by: p1, tap: Burst}
expect:
  - {view: server, attribute: Missed, is: 0}
  - {view: server, attribute: Kept, is: 1}
  - {view: p1, attribute: Placed, at: 1300ms, is: 1}
  - {view: p1, attribute: Placed, sequence: [0, 1]}
  - {view: server, ability: Place, sequence: [activated, ended, activated, cancelled]}
  - {view: p1, attribute: Shots, at: 3200ms, is: 3}
  - {view: server, attribute: Shots, sequence: [0, 1, 2, 3]}
