name: Each machine sets the next section for itself, so a press that is held up splits the combo

montages:
  Punches:
    length: 1.2s
    blend_out: 200ms
    sections: {Jab: {at: 0ms, next: end}, Hook: 600ms}
  Spin: {length: 600ms, sections: {Turn: {at: 0ms, next: Turn}, Bow: 300ms}}
abilities:
  Combo:
    script: |
      local punching = montage("Punches")
      local _, first = await(punching, input_press())
      if first == 2 then
        set_next_section("Hook")
        await(punching)
      end
  Twirl:
    script: |
      local spinning = montage("Spin")
      await(delay(0.4))
      set_next_section("end")
      await(spinning)
players:
  prompt: {abilities: [Combo, Twirl]}
  late: {abilities: [Combo]}
  lagged: {abilities: [Combo]}
network: {rtt: 200ms}
faults:
  # From 400ms to 600ms on the server, where the blend-out starts at 500ms.
  - {hold: input, from: lagged, after: 250ms, until: 600ms}

script:
  - {at: 0ms, by: prompt, tap: Combo}
  - {at: 0ms, by: late, tap: Combo}
  - {at: 0ms, by: lagged, tap: Combo}
  - {at: 300ms, by: prompt, tap: Combo}
  - {at: 300ms, by: lagged, tap: Combo}
  - {at: 500ms, by: late, tap: Combo}
  - {at: 2s, by: prompt, tap: Twirl}

expect:
  - {view: prompt, montage: Punches, sections: [Jab, Hook]}
  - {view: prompt, montage: Punches, event: completed, between: [1.2s, 1.2s]}
  - {view: server, actor: prompt, montage: Punches, sections: [Jab, Hook]}
  - {view: late, actor: prompt, montage: Punches, sections: [Jab, Hook]}
  # Its blend-out started at 400ms.
  - {view: late, montage: Punches, sections: [Jab]}
  - {view: lagged, montage: Punches, sections: [Jab, Hook]}
  - {view: server, actor: lagged, montage: Punches, sections: [Jab]}
  - {view: prompt, montage: Spin, sections: [Turn, Turn]}
  - {view: prompt, montage: Spin, event: completed, between: [2.6s, 2.6s]}
