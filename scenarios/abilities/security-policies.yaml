name: A security policy decides whether a client may start or stop an ability

attributes:
  Dealt: {Damage: 0}
effects:
  Pulse: {modifiers: [{attribute: Damage, add: 5}]}
abilities:
  Open: &channel {script: await(delay(3))}
  NoStart: {<<: *channel, security: server-only-execution}
  Neither: {<<: *channel, security: server-only}
  NoStop:
    security: server-only-termination
    script: |
      for _ = 1, 12 do
        await(delay(0.25))
        if is_server() then apply("Pulse") end
      end
players:
  p1: {abilities: [Open, NoStart, NoStop, Neither]}
network: {rtt: 100ms}
duration: 4s

script:
  - {at: 0ms, by: p1, tap: Open}
  - {at: 0ms, by: p1, tap: NoStart}
  - {at: 0ms, by: p1, tap: NoStop}
  - {at: 0ms, by: p1, tap: Neither}
  - {at: 1.1s, by: p1, cancel: Open}
  - {at: 1.1s, by: p1, cancel: NoStop}

expect:
  - {view: server, ability: Open, sequence: [activated, cancelled]}
  - {view: p1, ability: NoStart, sequence: [activated, rejected, cancelled]}
  - {view: server, ability: Neither, event: refused, reason: security, count: 1}
  - {view: p1, ability: NoStop, sequence: [activated, cancelled]}
  - {view: server, ability: NoStop, sequence: [activated, ended]}
  - {view: p1, attribute: Damage, is: 60}
