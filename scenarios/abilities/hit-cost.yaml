name: A blade wears only when it hits, and only the server charges for it

attributes:
  Blade: {Edge: 2}
effects:
  Wear: {modifiers: [{attribute: Edge, add: -1}]}
abilities:
  Miss:
    hit_costs: [Wear]
    script: await(target_data(function() return {{position = {5, 0}}} end)) commit()
  Hit:
    hit_costs: [Wear]
    script: await(target_data(function() return {{actor = "post"}} end)) commit()
players:
  p1: {abilities: [Miss, Hit]}
npcs: {post: {}}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Miss}
  - {at: 500ms, by: p1, tap: Hit, every: 500ms, times: 3}

expect:
  - {view: p1, attribute: Edge, at: 690ms, is: 2}
  - {view: p1, attribute: Edge, sequence: [2, 1, 0]}
  - {view: p1, ability: Hit, event: refused, reason: cost, count: 1}
