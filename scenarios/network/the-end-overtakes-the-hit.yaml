name: One late activation loses the hit, because the owner's end then overtakes the server's timer

attributes:
  Body: {Health: 100}
effects:
  Wound: {modifiers: [{attribute: Health, add: -30}]}
abilities:
  Cleave:
    script: |
      await(delay(0.95))
      if is_server() then apply("Wound", "dummy") end
      await(delay(0.05))
players:
  steady: {abilities: [Cleave]}
  unlucky: {abilities: [Cleave]}
npcs:
  dummy: {}
network: {rtt: 100ms}
faults:
  - {delay: activation, from: unlucky, by: 100ms}

script:
  - {at: 0ms, by: unlucky, tap: Cleave}
  - {at: 2s, by: steady, tap: Cleave}

expect:
  - {view: server, actor: dummy, attribute: Health, at: 2s, is: 100}
  - {view: server, actor: dummy, attribute: Health, is: 70}
