---@meta
-- The calls of laglab's scripts, for the Lua language server. The manual's page on scripting says
-- which scripts may use each. Times are in seconds, and lengths in centimetres.
-- luacheck: allow defined, no unused, no global

---@alias Actor string The name of a player or an NPC. Where it is optional, the script's own.
---@alias Place Actor|Position|Target

---@alias Operation
---| "add"
---| "multiply"
---| "divide"
---| "compound"
---| "add_final"
---| "override"

---@alias Side
---| "server"
---| "client"
---| "both"

---@alias Fix
---| "cooldown-reconciliation"
---| "predicted-removal"
---| "chain-rejection"
---| "atomic-reconcile"
---| "predicted-periodic"
---| "predicted-projectiles"
---| "timer-windows"
---| "wait-timeouts"
---| "graceful-end"
---| "redundant-sends"

---Something to wait for. It starts when it is made, and stops with the ability.
---@class Task

---It may also be written as a list: `{1, 2, 0}`.
---@class Position
---@field x? number
---@field y? number
---@field z? number Up.
---@field [integer] number

---It has an actor, a position or both.
---@class Target
---@field actor? Actor
---@field position? Position
---@field weak_spot? boolean
---@field cartridge? integer Shared by the pellets of one shot. The runtime fills it in.
---@field damage? number After distance and weak spot. The runtime fills it in.

---@class Event
---@field tag string
---@field instigator Actor
---@field magnitude number
---@field target? Actor Whom a swing has hit.

---@class EffectOptions
---@field level? number The default is the level of the effect's source.
---@field duration? number In place of a lasting effect's own.
---@field set_by_caller? table<string, number> Magnitudes, by tag.

---@class MontageOptions
---@field section? string Where to start.
---@field rate? number From 0.01 to 100.
---@field events? string Each await first gives the next event under this tag.

---@class MoveOptions
---@field curve? string Relative speed, over the time from 0 to 1.
---@field stop_short? number Of the place.
---@field limit? number The longest distance.

---In `before_change` and `before_base_change`: the value to come.
---@type number
value = 0

---In `before_execute` and `after_execute`: the modifier's size.
---@type number
magnitude = 0

-- Calls

---Checks and applies cooldown and cost. Outside a window a client only checks.
---@return boolean # False if the check fails.
function commit() end

---Applies an effect. A client predicts it inside a window.
---@param effect string
---@param actor? Actor
---@param options? EffectOptions
---@overload fun(effect: string, options: EffectOptions)
function apply(effect, actor, options) end

---Plays a one-shot cue.
---@param tag string
function cue(tag) end

---Tries another ability, under a dependent key inside a window.
---@param ability string
---@return boolean # False if this machine refuses it.
function activate(ability) end

---Cancels an ability of this actor, by default the script's own.
---@param ability? string
function cancel(ability) end

---Ends the ability. The script stops here.
function end_ability() end

---Sends a gameplay event, on this machine only.
---@param tag string
---@param actor? Actor
---@param magnitude? number
function send_event(tag, actor, magnitude) end

---Counts a tag up, on this machine only. A rejection does not undo it.
---@param tag string
function add_loose_tag(tag) end

---Counts a tag down, on this machine only.
---@param tag string
function remove_loose_tag(tag) end

---From the owner, a reliable call that the server's run takes with `owner_call`.
---@param name string
---@param number? number
function call_server(name, number) end

---The same as `call_server`, opening a window on both machines.
---@param name string
---@param number? number
function call_server_in_window(name, number) end

---Jumps within this ability's montage. The owner tells the server.
---@param name string
function jump_to_section(name) end

---Sets the rate of this ability's montage. The owner tells the server.
---@param rate number From 0.01 to 100.
function set_play_rate(rate) end

---Traces the pellets of the ability's weapon, for `target_data`.
---@return Target[]
function trace_weapon() end

---Launches a projectile, by default along the aim.
---@param projectile string
---@param toward? Place
function spawn(projectile, toward) end

---In an execution or its hooks, changes the target's base value at once.
---@param attribute string
---@param magnitude number
---@param operation? Operation The default is "add".
function modify(attribute, magnitude, operation) end

-- What a client leaves to the server

---Removes every instance of an effect.
---@param effect string
---@param actor? Actor
function remove(effect, actor) end

---Grants an ability.
---@param ability string
---@param actor? Actor
function grant(ability, actor) end

---Takes an ability away, which cancels it.
---@param ability string
---@param actor? Actor
function revoke(ability, actor) end

---Adds an attribute set, with its defaults.
---@param set string
---@param actor? Actor
function add_set(set, actor) end

---Removes an attribute set.
---@param set string
---@param actor? Actor
function remove_set(set, actor) end

---Sets a base value. It is clamped, but no hook runs.
---@param attribute string
---@param value number
---@param actor? Actor
function set_base(attribute, value, actor) end

---Counts up a loose tag that every client gets.
---@param tag string
function add_replicated_tag(tag) end

---Counts down a loose tag that every client gets.
---@param tag string
function remove_replicated_tag(tag) end

-- Questions, answered as this machine sees it

---The current value, or 0 if the actor lacks it.
---@param name string
---@param actor? Actor
---@return number
function attribute(name, actor) end

---The base value, which prediction never changes.
---@param name string
---@param actor? Actor
---@return number
function base_attribute(name, actor) end

---Whether the actor has the tag, or one under it.
---@param tag string
---@param actor? Actor
---@return boolean
function has_tag(tag, actor) end

---An effect's stacks, over all of its instances.
---@param effect string
---@param actor? Actor
---@return integer
function stacks(effect, actor) end

---Whether that fix is switched on under `rules.fixes`.
---@param name Fix
---@return boolean
function has_fix(name) end

---Whether this is the server's run.
---@return boolean
function is_server() end

---Whether the actor is controlled on this machine.
---@return boolean
function is_local() end

---The script's own actor.
---@return Actor
function owner() end

---Another name for `owner`.
---@return Actor
function target() end

---In an effect's script, who applied it.
---@return Actor
function source() end

---In an effect's script, the magnitude that its caller gave.
---@param tag string
---@return number?
function set_by_caller(tag) end

---The level of the actor, or of the effect.
---@return number
function level() end

---The frame's time.
---@return number
function now() end

---The event that started the ability, on both machines.
---@return Event?
function trigger() end

---The section that this ability's montage is in.
---@return string?
function current_section() end

---Where the actor's feet are.
---@param actor? Actor
---@return Position
function position(actor) end

---Where the actor aims, as a direction of length 1.
---@param actor? Actor
---@return Position
function aim(actor) end

---The point that far along the aim, over the ground.
---@param centimetres number
---@return Position
function ahead(centimetres) end

---Between two places. The second is by default the script's own actor.
---@param from Place
---@param to? Place
---@return number
function distance(from, to) end

---The living around a place, without the script's own actor.
---@param radius number
---@param place? Place
---@return Actor[]
function actors_within(radius, place) end

---Whether the actor is alive.
---@param actor? Actor
---@return boolean
function is_alive(actor) end

---Whether the actor is in the same team.
---@param actor Actor
---@return boolean
function is_ally(actor) end

-- Tasks that each machine runs by itself

---Waits for the first of the tasks to finish. The others go on.
---@param task Task
---@param ... Task
---@return any result
---@return integer position # Of the task that finished, from 1.
function await(task, ...) end

---Gives true. Even 0 waits for the next frame.
---@param seconds number
---@return Task
function delay(seconds) end

---Plays a montage. Gives "completed" or "interrupted".
---@param name string
---@param options? MontageOptions
---@return Task
function montage(name, options) end

---Root motion, in place of walking. Gives true when it is over.
---@param place Place
---@param seconds number
---@param options? MoveOptions
---@return Task
function move_to(place, seconds, options) end

---Gives the next Event with that tag, or one under it.
---@param tag string
---@return Task
function event(tag) end

---Gives true when the actor has the tag, which may be at once.
---@param tag string
---@return Task
function tag_added(tag) end

---Gives true when the actor lacks the tag, which may be at once.
---@param tag string
---@return Task
function tag_removed(tag) end

---Gives the attribute's new value.
---@param name string
---@return Task
function attribute_change(name) end

---Gives the value when it is below the limit, which may be at once.
---@param name string
---@param limit number
---@return Task
function attribute_below(name, limit) end

---Gives the value when it is above the limit, which may be at once.
---@param name string
---@param limit number
---@return Task
function attribute_above(name, limit) end

-- Tasks that finish on the owner first, and open a window on both machines

---Gives true. It is the way to open a window after a wait.
---@param who? Side Who waits for the other machine. The default is "server".
---@return Task
function net_sync(who) end

---Gives the seconds until the next press.
---@return Task
function input_press() end

---Gives the seconds until the button is up, which may be at once.
---@param auto_after? number The longest wait.
---@return Task
function input_release(auto_after) end

---Gives true for a `confirm` step, and false for `decline`.
---@return Task
function confirm_or_cancel() end

---Gives the targets that the function returns on the owner.
---@param pick fun(): Target[]
---@return Task
function target_data(pick) end

---On the server, gives the number of the owner's next `call_server` of that name.
---@param name string
---@return Task
function owner_call(name) end
