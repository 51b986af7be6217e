"""Which address a friend on the network is given."""

import pytest

from duelhall_server.features.inviting.adapters import default_routes, ranked

LINUX = """Iface\tDestination\tGateway\tFlags\tRefCnt\tUse\tMetric\tMask\tMTU\tWindow\tIRTT
wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth0\t00000000\t0101000A\t0003\t0\t0\t100\t00000000\t0\t0\t0
lan9\t0009A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0"""
MAC = """Destination        Gateway            Flags           Netif Expire
default            link#22            UCSg            utun4
default            10.0.0.1           UGScIg            en0
default            link#24            UCSIg       bridge100      !
default            fe80::%en5         UGcIg             en5"""
WINDOWS = """Network Destination        Netmask          Gateway       Interface  Metric
          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.5     35
      192.168.7.0    255.255.255.0         On-link      192.168.7.1    281"""


@pytest.mark.parametrize(
    ("table", "adapters"),
    [
        (LINUX, {"eth0": "10.0.1.5", "wlan0": "10.0.0.5", "lan9": "192.168.9.1", "docker0": "172.17.0.1"}),
        (MAC, {"en0": "10.0.0.5", "bridge100": "192.168.64.1", "en5": "192.168.2.2", "utun4": "100.64.0.9"}),
        (WINDOWS, {"vEthernet (External)": "10.0.0.5", "Ethernet 3": "192.168.7.1"}),
        ("", {"Wi-Fi": "10.0.0.5", "VMware Network Adapter VMnet8": "192.168.3.1", "Eth 2": "192.168.56.1"}),
    ],
    ids=["linux", "mac", "windows", "no default route"],
)
def test_the_default_route_comes_first_and_no_other_address_is_left_out(table, adapters):
    useless = [("lo", "127.0.0.1"), ("eth7", "169.254.3.3")]
    assert ranked([*useless, *reversed(adapters.items())], default_routes(table)) == [*adapters.values()]
