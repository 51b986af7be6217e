"""deploy/, without a container engine: each file through its own tool, and the same processes natively."""

import json
import os
import re
import shutil
import ssl
import subprocess
import sys

import httpx
import pytest

from duelhall_server.settings import Settings
from tests.support.caddy import caddy
from tests.support.player import X_WINS, duo, play
from tests.support.server import ROOT, Server, environment, free_port
from tests.support.ssh import new_key, run_ssh, ssh
from tests.support.terminal import Terminal

DEPLOY = ROOT / "deploy"


def compose(*files, **variables):
    for program in (["docker-compose"], ["docker", "compose"]):
        if (
            shutil.which(program[0])
            and subprocess.run([*program, "version"], capture_output=True).returncode == 0
        ):
            given = [word for file in files for word in ("-f", DEPLOY / file)]
            words = [*program, "--env-file", os.devnull, *given, "config", "--format", "json"]
            return subprocess.run(
                words, env={"PATH": os.environ["PATH"], **variables}, capture_output=True, text=True
            )
    pytest.skip("needs docker compose")


def test_there_is_no_default_password():
    assert "POSTGRES_PASSWORD" in compose("compose.cluster.yaml", SITE="duel.example.org").stderr


@pytest.mark.parametrize("file", ["compose.yaml", "compose.cluster.yaml"])
def test_the_services_behind_the_real_proxy(file, tmp_path, request):
    site = f"127.0.0.1:{free_port()}"
    services = json.loads(compose(file, SITE=site, POSTGRES_PASSWORD="secret").stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    nodes = []
    for upstream in services["proxy"]["environment"]["NODES"].split():
        given = services[upstream.removesuffix(":8000")]["environment"]
        here = {"DUEL_TRUSTED_PROXIES": "127.0.0.1"}
        if "DUEL_BUS" in given:
            here |= {
                "DUEL_DB": request.getfixturevalue("postgres_url"),
                "DUEL_BUS": request.getfixturevalue("bus_url"),
            }
        assert here.keys() <= given.keys()
        flags = [f"--{key[5:].lower().replace('_', '-')}={value}" for key, value in (given | here).items()]
        nodes.append(Server(tmp_path / upstream, *flags, limits=True).start())
        request.addfinalizer(nodes[-1].kill)

    upstreams = " ".join(f"127.0.0.1:{node.port}" for node in nodes)
    with caddy(
        tmp_path, DEPLOY / "Caddyfile", f"https://{site}/readyz", SITE=site, NODES=upstreams
    ) as authority:
        trust = ssl.create_default_context(cafile=authority)
        assert httpx.get(f"https://{site}/metrics", verify=trust, trust_env=False).status_code == 404
        flags = ("--duo", "--name", "Ada", "--server", f"https://{site}")
        ada = Terminal(tmp_path / "ada", "play", "classic", *flags, SSL_CERT_FILE=str(authority))
        link = ada.invitation()
        assert link.startswith(f"https://{site}/t/")
        Terminal(tmp_path / "bob", "join", link, "--name", "Bob", SSL_CERT_FILE=str(authority)).expect(
            "Game 1"
        )
        ada.expect("Bob sits down")
    players = duo(nodes[0], other_server=nodes[-1])
    play(*players, *X_WINS)
    assert players[1].view["phase"] == "over"


@pytest.mark.parametrize("file", ["compose.yaml", "compose.cluster.yaml"])
def test_ipv6_players_keep_their_own_addresses(file):
    config = json.loads(compose(file, SITE="duel.example.org", POSTGRES_PASSWORD="secret").stdout)
    network, services = config["networks"]["default"], config["services"]
    node = services[services["proxy"]["environment"]["NODES"].partition(":")[0]]
    subnets = [entry["subnet"] for entry in network["ipam"]["config"]]
    assert network["enable_ipv6"] and node["environment"]["DUEL_TRUSTED_PROXIES"].split(",") == subnets


@pytest.mark.parametrize("name", ["compose", "compose.cluster"])
def test_ssh_goes_straight_to_each_node(name):
    variables = {"SITE": "duel.example.org", "POSTGRES_PASSWORD": "secret", "SSH_PORT": "22"}
    services = json.loads(compose(f"{name}.yaml", f"{name}.ssh.yaml", **variables).stdout)["services"]
    for upstream in services["proxy"]["environment"]["NODES"].split():
        node = services[upstream.removesuffix(":8000")]
        settings = Settings(**{key[5:].lower(): value for key, value in node["environment"].items()})
        assert [port["target"] for port in node["ports"]] == [settings.ssh_port]
        assert (settings.ssh_address, settings.public_url) == (
            "duel.example.org:22",
            "https://duel.example.org",
        )


def test_nodes_share_the_host_key_and_the_players_keys(tmp_path, postgres_url):
    key = new_key(tmp_path / "key")
    with (
        Server(tmp_path / "one", "--ssh-port", 0, db=postgres_url) as one,
        Server(tmp_path / "two", "--ssh-port", 0, db=postgres_url) as two,
    ):
        for node, name in ((one, "Ada"), (two, "whoever")):
            assert "Welcome, Ada." in run_ssh(ssh(node, name, key=key), "quit\n").stdout
        assert (one.folder / "known_hosts").read_text() == (two.folder / "known_hosts").read_text()


@pytest.mark.parametrize("variable", ["DUEL_PORT", "PORT"])
def test_the_images_health_check_follows_the_port(tmp_path, variable):
    check = json.loads(re.search(r"HEALTHCHECK .* CMD (.*)", (DEPLOY / "Dockerfile").read_text())[1])
    variables = {"DUEL_PORT": "", "DUEL_DEFAULT_DB": str(tmp_path / "duel.db"), variable: str(free_port())}

    def healthy():
        words, env = [sys.executable, *check[1:]], environment(tmp_path, **variables)
        return subprocess.run(words, env=env, capture_output=True).returncode == 0

    with Server(tmp_path, db=False, variables=variables):
        assert healthy() and (tmp_path / "duel.db").exists()
    assert not healthy()


def test_the_image_works_in_the_folder_that_its_user_owns():
    image = (DEPLOY / "Dockerfile").read_text()
    assert re.findall(r"WORKDIR (.*)", image)[-1] == re.search(r"install -d -o duel (.*)", image)[1]


def test_the_systemd_unit(tmp_path):
    analyze = shutil.which("systemd-analyze") or pytest.skip("needs systemd-analyze")
    unit = tmp_path / "duel.service"
    unit.write_text((DEPLOY / "duel.service").read_text().replace("/opt/duel/bin/duel", sys.executable))
    checked = subprocess.run([analyze, "verify", unit], capture_output=True, text=True)
    assert checked.returncode == 0 and "duel.service" not in checked.stderr, checked.stderr
