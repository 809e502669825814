name: The client stops a channel that only the server may end, and the server deals all 60
# Reported in thread 2685576 of the Unreal forums. `laglab check` warns of it.
attributes: {Vitals: {Health: 100}}
effects:
  Tick: {modifiers: [{attribute: Health, add: -5}]}
abilities:
  Channel:
    security: server-only-termination
    script: |
      for _ = 1, 12 do
        await(delay(0.25))
        if is_server() then apply("Tick", "dummy") end
      end
players:
  p1: {abilities: [Channel]}
npcs: {dummy: {}}
network: {rtt: 100ms}
script:
  - {at: 0ms, by: p1, tap: Channel}
  - {at: 1.1s, by: p1, cancel: Channel}
duration: 4s

expect:
  - {view: p1, ability: Channel, event: cancelled, between: [1.1s, 1.1s]}
  - {view: p1, actor: dummy, attribute: Health, is: 40}
