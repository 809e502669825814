name: A script fires a weapon, and a shot that the server never takes drops its markers
include: [kit:character]
weapons:
  Twin: {pellets: 2, damage: 10, validation: retrace}
abilities:
  Fire:
    weapon: Twin
    script: |
      local hits = await(target_data(trace_weapon))
      assert(hits[1].cartridge == hits[2].cartridge)
      for _, hit in ipairs(hits) do
        if hit.actor then apply("Wound", hit.actor, {set_by_caller = {["Data.Damage"] = hit.damage}}) end
      end
  Fumble:
    weapon: Twin
    script: |
      if is_server() then await(delay(1)) end
      await(target_data(trace_weapon))
players:
  p1: {abilities: [Fire, Fumble]}
npcs:
  dummy: {position: [5m, 0]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, aim: dummy}
  - {at: 100ms, by: p1, tap: Fire}
  - {at: 500ms, by: p1, tap: Fumble}

expect:
  - {view: p1, marker: Twin, sequence: [shown, shown, confirmed, confirmed, shown, shown, dropped, dropped]}
  - {view: p1, actor: dummy, attribute: Health, sequence: [100, 80]}
