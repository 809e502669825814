#include "tools/browser/browser.hpp"

#include <thread>

namespace laglab::browser {
namespace {

using namespace std::chrono_literals;
using nlohmann::json;
using Clock = std::chrono::steady_clock;

constexpr auto timeout = 90s;

// Chromium wants its pipe as descriptors 3 and 4, and does not start as root in its sandbox.
constexpr const char* launcher =
    R"sh([ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox; exec "$@" 3<&0 4>&0 >/dev/null 2>&1)sh";

} // namespace

Browser::Browser(const std::string& profile_folder)
    : child_({"/bin/sh", "-c", launcher, "sh", program, "--headless", "--remote-debugging-pipe",
              "--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server",
              "--disable-background-networking", "--disable-component-update", "--disable-sync",
              "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
              "--user-data-dir=" + profile_folder}) {}

Browser::~Browser() {
    // So that it ends its own children.
    if (send({{"id", 0}, {"method", "Browser.close"}})) {
        child_.await_exit();
    }
}

bool Browser::send(const json& request) const {
    const std::string text = request.dump() + '\0';
    return child_.stream().write(std::as_bytes(std::span(text)));
}

json Browser::receive() {
    const auto deadline = Clock::now() + timeout;
    const sim::os::Stream stream = child_.stream();
    for (net::Bytes bytes; unread_.find('\0') == std::string::npos;) {
        sim::os::Stream::wait_for_any({&stream, 1}, 100ms);
        if (!stream.read(bytes) || Clock::now() > deadline) {
            throw std::runtime_error("the browser does not answer");
        }
        std::ranges::transform(bytes, std::back_inserter(unread_), std::to_integer<char>);
    }
    const std::size_t end = unread_.find('\0');
    json message = json::parse(unread_.substr(0, end));
    unread_.erase(0, end + 1);
    return message;
}

json Browser::call(const std::string& method, const json& parameters, const std::string& session) {
    json request{{"id", ++calls_}, {"method", method}, {"params", parameters}};
    if (!session.empty()) {
        request["sessionId"] = session;
    }
    std::ignore = send(request); // If it has gone, receiving says so.
    json answer = receive();
    while (answer.value("id", 0) != calls_) {
        answer = receive();
    }
    if (answer.contains("error")) {
        throw std::runtime_error(method + ": " + answer["error"].dump());
    }
    return answer["result"];
}

Tab::Tab(Browser& browser, const std::string& address) : browser_(browser) {
    const json target =
        browser.call("Target.createTarget", {{"url", "about:blank"}, {"newWindow", true}});
    session_ = browser.call("Target.attachToTarget",
                            {{"targetId", target["targetId"]}, {"flatten", true}})["sessionId"];
    call("Emulation.setDeviceMetricsOverride",
         {{"width", 1280}, {"height", 720}, {"deviceScaleFactor", 1}, {"mobile", false}});
    call("Page.navigate", {{"url", address}});
}

json Tab::call(const std::string& method, const json& parameters) {
    return browser_.call(method, parameters, session_);
}

json Tab::evaluate(const std::string& expression) {
    const json answer =
        call("Runtime.evaluate",
             {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
    if (answer.contains("exceptionDetails")) {
        throw std::runtime_error(expression + ": " + answer["result"].value("description", ""));
    }
    return answer["result"].value("value", json());
}

void Tab::await(const std::string& condition) {
    std::string trouble = "it stayed false";
    for (const auto deadline = Clock::now() + timeout; Clock::now() < deadline;
         std::this_thread::sleep_for(20ms)) {
        try {
            if (evaluate("Boolean(" + condition + ")") == true) {
                return;
            }
        } catch (const std::runtime_error& error) {
            trouble = error.what();
        }
    }
    throw std::runtime_error("waited in vain for " + condition + ": " + trouble);
}

void Tab::key(const std::string& code, bool is_down) {
    call("Input.dispatchKeyEvent", {{"type", is_down ? "rawKeyDown" : "keyUp"}, {"code", code}});
}

void Tab::tap(const std::string& code) {
    key(code, true);
    key(code, false);
}

void Tab::click(const std::string& selector) {
    const json box = evaluate("document.querySelector(" + json(selector).dump() +
                              ").getBoundingClientRect().toJSON()");
    const auto middle = [&](const char* start, const char* size) {
        return box[start].get<double>() + (box[size].get<double>() / 2);
    };
    for (const char* type : {"mousePressed", "mouseReleased"}) {
        call("Input.dispatchMouseEvent", {{"type", type},
                                          {"x", middle("x", "width")},
                                          {"y", middle("y", "height")},
                                          {"button", "left"},
                                          {"clickCount", 1}});
    }
}

} // namespace laglab::browser
