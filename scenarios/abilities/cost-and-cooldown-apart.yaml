name: A channel pays as it goes, and starts its cooldown when it can pay no more
attributes: {Stats: {Mana: 50}}
effects:
  Drain: {modifiers: [{attribute: Mana, add: {set_by_caller: Data.Cost, coefficient: -1}}]}
  Rest: {duration: 1s, grants_tags: [Cooldown.Channel]}
abilities:
  Channel:
    cost: Drain
    cooldown: Rest
    respect_client_end: false
    script: |
      local price = {set_by_caller = {["Data.Cost"] = 20}}
      while check_cost(price) do
        commit_cost(price)
        await(delay(0.5))
        await(net_sync())
      end
      assert(not commit_cost(price) and check_cooldown())
      assert(commit_cooldown() and not check_cooldown())
players: {p1: {abilities: [Channel]}}
network: {rtt: 200ms}

script: [{at: 0ms, by: p1, tap: Channel}]
duration: 3s

expect:
  - {view: p1, attribute: Mana, sequence: [50, 30, 10]}
  - {view: server, attribute: Mana, sequence: [50, 30, 10]}
  - {view: p1, tag: Cooldown.Channel, at: 950ms, is: false}
  - {view: p1, tag: Cooldown.Channel, at: 1050ms, is: true}
  - {view: server, effect: Rest, event: applied, count: 1}
