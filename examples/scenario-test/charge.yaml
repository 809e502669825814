name: A charged shot is paid for once, the moment that it is let go

tags: [Cue.Blast]   # only C++ names it
attributes:
  Vitals: {Mana: 100}
effects:
  Cost: {modifiers: [{attribute: Mana, add: -25}]}
abilities:
  Charge: {cost: Cost}   # its body is in charge_test.cpp
players:
  p1: {abilities: [Charge]}
network: {rtt: 200ms}

script:
  - {at: 100ms, by: p1, press: Charge}
  - {at: 600ms, by: p1, release: Charge}

expect:
  - {view: p1, attribute: Mana, at: 550ms, is: 100}
  - {view: p1, attribute: Mana, at: 600ms, is: 75}
  - {view: p1, cue: Cue.Blast, event: executed, count: 1}
  - {view: server, attribute: Mana, sequence: [100, 75]}
