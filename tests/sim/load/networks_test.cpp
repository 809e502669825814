#include "sim/base/text/units.hpp"
#include "sim/load/sources/data_file.hpp"
#include "sim/unreal/config/simulated_link.hpp"
#include "tests/support/reading.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::StartsWith;

std::string pings_in(std::string_view text) {
    return sim::pings_text(read_as<sim::PingLog>(text));
}

TEST(PingLog, OnLinuxALossIsAGapAndTheSummaryTellsOfThoseAtTheEnds) {
    constexpr std::string_view text = R"(PING host (192.0.2.1) 56(84) bytes of data.
64 bytes from 192.0.2.1: icmp_seq=2 ttl=60 time=20.5 ms
64 bytes from 192.0.2.9: icmp_seq=2 ttl=60 time=90 ms (DUP!)
From 192.0.2.254 icmp_seq=3 Destination Host Unreachable
ping: sendmsg: Network is unreachable
64 Bytes von 192.0.2.1: icmp_seq=5 ttl=60 Zeit=21,5 ms
^C
--- host ping statistics ---
6 packets transmitted, 2 received, +1 duplicates, +1 errors, 66.6667% packet loss, time 1000ms
rtt min/avg/max/mdev = 20.5/44/90/32 ms
)";
    EXPECT_EQ(pings_in(text), "lost 20.5 lost lost 21.5 lost");
    EXPECT_EQ(read_as<sim::PingLog>(text).interval, 200ms);
    EXPECT_EQ(read_as<sim::PingLog>(text).duplicate_count, 1);
    EXPECT_EQ(complaints_about(text), "");
}

TEST(PingLog, OnLinuxAnyLanguageWillDo) {
    struct Language {
        std::string reply; // With # for the number.
        std::string duplicate;
        std::string summary;
    };
    for (
        const Language& language : std::vector<Language>{
            {"pořadí=# TTL=56 čas=#0 ms", "(DUPL!)",
             "--- Statistika pingů na a ---\n5 paketů odesláno, 2 přijato, 60% ztráta, čas 809 ms"},
            {"icmp_seq=# ttl=56 aika=#0 ms", "(Kaksoiskappale!)",
             "-- a ping-tilastot --\n5 lähetetty, 2 otettu vastaan, +1 k, 60 % häviö, aika 809 ms"},
            {"icmp_seq=# ttl=56 时间=#0 毫秒", "(重复!)",
             "--- a ping 统计 ---\n已发送 5 个包， 已接收 2 个包, 60% 包丢失, 耗时 809 毫秒"},
            {"icmp_seq=# ttl=56 zaman=#0,0 ms", "(YİNELENEN!)",
             "--- a ping ---\n5 paket iletildi, 2 alındı, %60,0 paket kaybı, zaman 809ms"},
            {"icmp_seq=# ttl=56 temps=#0\u00a0ms", "(DUPLIQUÉ\u202f!)",
             "--- ping a ---\n5\u00a0paquets, 2 reçus, 60\u00a0% perdus, temps 809\u00a0ms"},
        }) {
        const auto reply = [&](std::string_view number) {
            return "64 a: " + sim::replaced(language.reply, "#", number);
        };
        const auto log =
            read_as<sim::PingLog>("PING a (b) 56(84)\n" + reply("2") + '\n' + reply("2") + ' ' +
                                  language.duplicate + '\n' + reply("4") + '\n' + language.summary);
        EXPECT_EQ(sim::pings_text(log), "lost 20 lost 40 lost") << language.reply;
        EXPECT_EQ(log.interval, 202ms) << language.reply;
        EXPECT_EQ(log.duplicate_count, 1) << language.reply;
    }
    EXPECT_EQ(pings_in("64 a: pořadí=1 TTL=5 čas=9 ms\nžádná odpověď pro pořadí=2"), "9 lost");
}

TEST(PingLog, TimestampsGiveTheIntervalAndNumbersMayWrap) {
    constexpr std::string_view text =
        R"([1700000000.010] 64 bytes from ::1: icmp_seq=65535 ttl=64 time=10 ms
[1700000001.000] no answer yet for icmp_seq=0
[1700000001.030] 64 bytes from ::1: icmp_seq=1 ttl=64 time=30 ms
)";
    EXPECT_EQ(pings_in(text), "10 lost 30");
    EXPECT_EQ(read_as<sim::PingLog>(text).interval, 500ms);
}

TEST(PingLog, OnMacOsAReplyMayFollowItsOwnTimeoutAndRunsFollowEachOther) {
    EXPECT_EQ(pings_in(R"(PING host (192.0.2.1): 56 data bytes
Request timeout for icmp_seq 0
Request timeout for icmp_seq 1
64 bytes from 192.0.2.1: icmp_seq=1 ttl=50 time=1200.25 ms
64 bytes from 192.0.2.1: icmp_seq=3 ttl=50 time=40 ms
PING host (192.0.2.1): 56 data bytes
64 bytes from 192.0.2.1: icmp_seq=900 ttl=50 time=41 ms
)"),
              "lost 1200.25 lost 40 41");
}

TEST(PingLog, OnWindowsAnyLanguageWillDo) {
    for (const std::string_view text : {
             R"(C:\> ping 192.0.2.1

Pinging 192.0.2.1 with 32 bytes of data:
Reply from 192.0.2.1: bytes=32 time=12ms TTL=57
Reply from 192.0.2.9: Destination host unreachable.
Reply from 192.0.2.1: bytes=32 time<1ms TTL=57

Ping statistics for 192.0.2.1:
    Packets: Sent = 3, Received = 3, Lost = 0 (0%
        loss),
Approximate round trip times in milli-seconds:
    Minimum = 0ms, Maximum = 12ms, Average = 6ms
Control-C)",
             R"(Envoi d'une requête 'Ping'  192.0.2.1 avec 32 octets de données :
Réponse de 192.0.2.1 : octets=32 temps=12 ms TTL=57
Délai d'attente de la demande dépassé.
Réponse de 192.0.2.1 : octets=32 temps<1ms TTL=57)",
             R"(正在 Ping 192.0.2.1 具有 32 字节的数据:
来自 192.0.2.1 的回复: 字节=32 时间=12ms TTL=57
请求超时。
来自 192.0.2.1 的回复: 字节=32 时间<1ms TTL=57

192.0.2.1 的 Ping 统计信息:
    数据包: 已发送 = 3，已接收 = 2，丢失 = 1 (33% 丢失)，
往返行程的估计时间(以毫秒为单位):
    最短 = 0ms，最长 = 12ms，平均 = 6ms)",
             R"(192.0.2.1 に ping を送信しています 32 バイトのデータ:
192.0.2.1 からの応答: バイト数 =32 時間 =12ms TTL=57
要求がタイムアウトしました。
192.0.2.1 からの応答: バイト数 =32 時間 <1ms TTL=57)",
             // Russian over IPv6, in code page 866.
             "\216\241\254\245\255 \257\240\252\245\342\240\254\250 \341 2001:db8::1 \257\256 \341 "
             "32 \241\240\251\342\240\254\250 \244\240\255\255\353\345:\n\216\342\242\245\342 "
             "\256\342 2001:db8::1: "
             "\242\340\245\254\357=12\254\341\n\217\340\245\242\353\350\245\255 "
             "\250\255\342\245\340\242\240\253 \256\246\250\244\240\255\250\357 \244\253\357 "
             "\247\240\257\340\256\341\240.\n\216\342\242\245\342 \256\342 2001:db8::1: "
             "\242\340\245\254\357<1\254\341\n",
         }) {
        EXPECT_EQ(pings_in(text), "12 lost 1") << text;
        EXPECT_EQ(complaints_about(text), "") << text;
    }
}

TEST(PingLog, ASummaryThatDisagreesIsAWarning) {
    constexpr std::string_view text = "64 bytes from a: icmp_seq=7 ttl=5 time=3 ms\n"
                                      "90 packets transmitted, 90 received, 0% packet loss\n";
    EXPECT_EQ(pings_in(text), "3");
    EXPECT_THAT(complaints_about(text),
                StartsWith("warning f:2:1: the summary counts 90 received"));
    EXPECT_THAT(complaints_about("PING a\n5000000 packets transmitted, 0 received, 100% loss\n"),
                HasSubstr("at most 1,000,000 pings"));
}

TEST(DeliveryTrace, FollowsMahimahisRules) {
    EXPECT_EQ(sim::deliveries_text(read_as<sim::DeliveryTrace>("Uplink\r\n0\r\n 4 \r\n\r\n4")),
              "0 4 4");
    EXPECT_THAT(complaints_about("5\n3\n"), StartsWith("f:2:1: 3 is less than the time before it"));
    EXPECT_THAT(complaints_about("0\n0\n"), HasSubstr("must be above 0"));
    EXPECT_THAT(complaints_about("1\n2.5\n"), StartsWith("f:2:1: expected a time in whole milli"));
}

std::string link_of(const std::string& settings, sim::Ends ends = sim::Ends::client) {
    const auto engine = read_as<sim::EngineSettings>("[PacketSimulationSettings]\n" + settings);
    sim::ImportWarnings warnings;
    const net::LinkSettings link =
        sim::simulated_link(engine.at_start.value_or(sim::PacketSimulation{}), ends, warnings);
    return sim::describe(link.up) + " / " + sim::describe(link.down) +
           (warnings.empty() ? "" : " ?");
}

TEST(EngineSettings, AreOneWayAndOverrideEachOtherAsInUnreal) {
    EXPECT_EQ(link_of("pktlag = 100 ; far\nPktLagVariance=\"10\""), "100ms, jitter 10ms / 0ms");
    EXPECT_EQ(link_of("PktLag=1\nPktLag=100", sim::Ends::server), "0ms / 100ms");
    EXPECT_EQ(link_of("PktLagMin=20\nPktLagMax=40\nPktDup=5"),
              "30ms, jitter 10ms, duplicate 5% / 0ms");
    EXPECT_EQ(link_of("PktLagMin=20\nPktJitter=20"), "30ms, jitter 10ms / 0ms");
    EXPECT_EQ(link_of("PktLag=50\nPktLagMin=20\nPktDup=5"), "50ms / 0ms ?");
    EXPECT_EQ(link_of("PktLagVariance=50"), "0ms / 0ms ?");
    EXPECT_EQ(link_of("PktLag=50\nPktOrder=1"), "0ms, reorder 50% / 0ms ?");
    EXPECT_EQ(link_of("PktEmulationProfile=average"),
              "45ms, jitter 15ms, loss 1% / 45ms, jitter 15ms, loss 1%");
    EXPECT_EQ(
        link_of("PktLag=50\nPktLoss=10\nPktIncomingLagMin=5\nPktIncomingLoss=10", sim::Ends::both),
        "55ms, loss 19% / 55ms, loss 19%");
}

TEST(EngineSettings, ChangeAProfileKeyByKey) {
    EXPECT_EQ(link_of("PktEmulationProfile=Bad\n[PacketSimulationProfile.bad]\nPktLoss=20"),
              "150ms, jitter 50ms, loss 20% / 150ms, jitter 50ms, loss 5%");
    EXPECT_EQ(link_of("PktLoss=20\nPktEmulationProfile=Average\nPktLag=300"),
              "300ms, loss 20% / 45ms, jitter 15ms, loss 1% ?");
}

TEST(EngineSettings, NoSettingIsLeftOutInSilence) {
    EXPECT_THAT(complaints_about("[PacketSimulationSetings]\nPktLag=5"),
                StartsWith("warning f:2:1: 'PktLag' is left out"));
    EXPECT_THAT(complaints_about("[PacketSimulationSettings]\nPktFrameDelay=3"),
                HasSubstr("'PktFrameDelay' is left out, since laglab does not model"));
    EXPECT_THAT(complaints_about("[Net]\nNetServerMaxTickRate=5"), HasSubstr("IpNetDriver]"));
    EXPECT_THAT(complaints_about("[PacketSimulationSettings]\nPktLos=5"),
                HasSubstr("did you mean 'PktLoss'"));
    EXPECT_THAT(complaints_about("[PacketSimulationSettings]\nPktLoss=0.5"),
                StartsWith("f:2:1: expected a whole number from 0 to 100"));
}

} // namespace
} // namespace laglab::test
