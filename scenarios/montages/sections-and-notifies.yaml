name: A montage loops a section at double speed, sends its notifies, and jumps to its end

attributes:
  Work: {Strokes: 0}
effects:
  Stroke: {modifiers: [{attribute: Strokes, add: 1}]}
montages:
  Saw:
    length: 1s
    sections:
      Lift: 0ms
      Cut: {at: 200ms, next: Cut}
      Rest: 800ms
    notifies: [{at: 600ms, event: Event.Saw.Stroke}]
abilities:
  Work:
    script: |
      local sawing, strokes = montage("Saw", {rate = 2, events = "Event.Saw"}), 0
      while type(await(sawing)) == "table" do
        strokes = strokes + 1
        if is_server() then apply("Stroke") end
        if is_local() and strokes == 3 and current_section() == "Cut" then
          await(delay(0.05)) -- The owner's jump must not reach the server before this notify does.
          jump_to_section("Rest")
          set_play_rate(0.5)
        end
      end
players:
  p1: {abilities: [Work]}
  p2: {}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Work}

expect:
  - {view: p1, montage: Saw, sections: [Lift, Cut, Cut, Cut, Rest]}
  - {view: p1, montage: Saw, event: completed, between: [1.35s, 1.35s]}
  - {view: server, actor: p1, montage: Saw, sections: [Lift, Cut, Cut, Cut, Rest]}
  - {view: p1, attribute: Strokes, sequence: [0, 1, 2, 3]}
  - {view: p2, actor: p1, montage: Saw, sections: [Lift, Cut, Cut, Cut, Rest]}
  - {view: p2, actor: p1, montage: Saw, sequence: [started, completed]}
