#include "core/abilities/rpcs.hpp"

#include "core/base/nesting.hpp"

namespace laglab::core {
namespace {

constexpr int handler_nesting_max = 32;

class Handler final : public WorldView<Actions> {
public:
    explicit Handler(const Caller& on)
        : WorldView(on.systems.machine, on.systems.actors, on.actor.id),
          caller_{on.systems, on.host, on.actor, {.line = on.origin.line}} {}

    void set_line(SourceLine line) override { caller_.origin.line = line; }

    void run(const std::string& name, const std::function<void(Actions&, float)>* code,
             float value) {
        const Nesting nesting(caller_.systems.machine.handler_depth);
        if (nesting.exceeds(handler_nesting_max)) {
            throw RuleError("'" + name + "' leads to calls without end");
        }
        // A call carries no key.
        const PredictionWindow closed(caller_.systems.keys, {});
        if (code != nullptr) {
            (*code)(*this, value);
        }
    }

private:
    Caller caller() override { return caller_; }

    Caller caller_;
};

void drop_rpc(const Caller& caller, RpcId rpc, RpcFault fault) {
    caller.systems.machine.emit(caller.origin.with(Cause::local), {.kind = EventKind::rpc_dropped,
                                                                   .actor = caller.actor.id,
                                                                   .subject = index_of(rpc),
                                                                   .reason = index_of(fault)});
}

// A reliable one goes at once. Any other waits for the actor's update, which takes only so many.
void multicast_rpc(const Caller& caller, const RemoteCall& call) {
    const Machine& machine = caller.systems.machine;
    Actor& actor = caller.actor;
    if (call.is_reliable) {
        machine.for_each_online_client([&](MachineId client) {
            if (!actor.is_culled_for(client)) {
                machine.outbox.send(client, call);
            }
        });
    } else if (std::ranges::count(actor.multicast_calls, call.rpc, &RemoteCall::rpc) <
               machine.definitions.rules.multicasts_max) {
        actor.multicast_calls.push_back(call);
        actor.has_unpublished_changes = true;
    } else {
        drop_rpc(caller, call.rpc, RpcFault::multicast_cap);
    }
}

} // namespace

void call_rpc(const Caller& caller, RpcId rpc, float value) {
    using To = RpcDefinition::To;
    const Machine& machine = caller.systems.machine;
    const Actor& actor = caller.actor;
    const RpcDefinition& definition = machine.definitions.rpcs[rpc];
    const RemoteCall call{actor.id, rpc, finite(value), definition.is_reliable};
    const bool is_for_server = definition.to == To::server && !machine.is_server();
    const bool is_for_owner = definition.to == To::owner && machine.is_server() && !actor.is_local;
    if (is_for_server && !actor.is_local) {
        drop_rpc(caller, rpc, RpcFault::not_owner);
    } else if (is_for_server || is_for_owner) {
        if (is_online(machine, actor)) {
            machine.outbox.send(is_for_server ? MachineId::server : actor.definition.owner, call);
        }
    } else {
        if (definition.to == To::all && machine.is_server()) {
            multicast_rpc(caller, call);
        }
        run_rpc({caller.systems, caller.host, caller.actor, caller.origin.with(Cause::local)}, rpc,
                call.value);
    }
}

void run_rpc(const Caller& caller, RpcId rpc, float value) {
    const Machine& machine = caller.systems.machine;
    machine.emit(caller.origin.without_key(), EventKind::rpc_executed, caller.actor.id, rpc, value);
    Handler(caller).run(machine.definitions.rpcs[rpc].name, find_code(machine.behaviours.rpcs, rpc),
                        value);
}

void run_notify(const Caller& caller, PropertyId property, float before) {
    const Machine& machine = caller.systems.machine;
    Handler(caller).run(machine.definitions.properties[property].name,
                        find_code(machine.behaviours.notifies, property), before);
}

} // namespace laglab::core
