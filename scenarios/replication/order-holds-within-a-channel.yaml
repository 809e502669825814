name: A shot overtakes a lost call on the pawn, but not one on the abilities' own channel

attributes:
  Target: {Scorch: 0}
properties: {Element: 0}
rpcs:
  ChooseOnPawn: {to: server, script: 'set_property("Element", value)'}
  ChooseInOrder: {to: server, channel: abilities, script: 'set_property("Element", value)'}
effects:
  Burn: {modifiers: [{attribute: Scorch, add: 1}]}
abilities:
  Cast: {script: 'if is_server() and property("Element") == 3 then apply("Burn") end'}
players:
  apart: {abilities: [Cast]}
  together: {abilities: [Cast]}
network: {rtt: 100ms}
faults:
  - {drop: rpc, from: apart}
  - {drop: rpc, from: together}

script:
  - {at: 100ms, by: apart, rpc: ChooseOnPawn, value: 3}
  - {at: 150ms, by: apart, tap: Cast}
  - {at: 100ms, by: together, rpc: ChooseInOrder, value: 3}
  - {at: 150ms, by: together, tap: Cast}

expect:
  - {view: server, actor: apart, attribute: Scorch, is: 0}
  - {view: server, actor: apart, property: Element, is: 3}
  - {view: server, actor: together, attribute: Scorch, is: 1}
