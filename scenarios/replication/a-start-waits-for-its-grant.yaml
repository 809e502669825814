name: The server's call to start an ability overtakes its grant, and waits for it

abilities:
  Taunt: {script: cue("Cue.Taunt")}
  Stagger: {policy: server-initiated, script: await(delay(0.1))}
players:
  p1: {}
network: {rtt: 100ms}
faults:
  - {hold: grant, to: p1, until: 1s}

script:
  - {at: 100ms, by: server, grant: Taunt, to: p1}
  - {at: 100ms, by: server, grant: Stagger, to: p1}
  - {at: 134ms, by: server, activate: Taunt, for: p1}
  - {at: 134ms, by: server, activate: Stagger, for: p1}

expect:
  - {view: p1, ability: Taunt, sequence: [deferred, granted, activated, ended]}
  - {view: p1, ability: Stagger, sequence: [deferred, granted, activated, ended]}
  - {view: server, cue: Cue.Taunt, event: executed, count: 1}
