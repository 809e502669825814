name: Any magnitude can be a duration or a period
attributes: {Stats: {Health: 100, Focus: 3}}
curves: {Length: {1: 1, 3: 2}}
effects:
  ByLevel: {duration: {curve: Length}}
  ByAttribute: {duration: {attribute: Focus, coefficient: 0.5, post_add: 1}}
  ByScript: {duration: {custom: return level() / 4}}
  Bleed:
    duration: 1s
    period: {set_by_caller: Data.Period}
    modifiers: [{attribute: Health, add: -1}]
players: {p1: {}}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: server, apply: ByLevel, to: p1, level: 2}
  - {at: 0ms, by: server, apply: ByAttribute, to: p1}
  - {at: 0ms, by: server, apply: ByScript, to: p1, level: 2}
  - {at: 0ms, by: server, apply: Bleed, to: p1, set_by_caller: {Data.Period: 0.25}}
duration: 3s

expect:
  - {view: server, effect: ByLevel, at: 1450ms, is: 1}
  - {view: server, effect: ByLevel, at: 1550ms, is: 0}
  - {view: server, effect: ByAttribute, at: 2450ms, is: 1}
  - {view: server, effect: ByAttribute, at: 2550ms, is: 0}
  - {view: server, effect: ByScript, at: 450ms, is: 1}
  - {view: server, effect: ByScript, at: 550ms, is: 0}
  - {view: p1, attribute: Health, is: 95}
