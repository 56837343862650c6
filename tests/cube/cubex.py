"""Reads .cubex files for the tests. It shares no code with the writer, and refuses what CubeLib or
pyCubexR is known to refuse or to misread."""

import re
import struct
import sys
import tarfile
from xml.etree import ElementTree

NO_MINIMUM = sys.float_info.max
LETTERS = {"DOUBLE": "d", "FLOAT": "d", "MINDOUBLE": "d", "MAXDOUBLE": "d", "INTEGER": "q",
           "INT64": "q", "UINT64": "Q"}


def require(holds, what):
    if not holds:
        raise ValueError(f"bad .cubex: {what}")


def attributes(element):
    return {attr.get("key"): attr.get("value") for attr in element.findall("attr")}


class Cnode:
    """A node of the call tree. Its `path` is the names from the root down to it."""

    def __init__(self, element, regions, above):
        self.id = int(element.get("id"))
        self.path = (*above, regions[element.get("calleeId")])
        self.parameters = [
            (item.get("parkey"), {"numeric": float, "string": str}[item.get("partype")](
                item.get("parvalue"))) for item in element.findall("parameter")]
        self.children = [Cnode(child, regions, self.path) for child in element.findall("cnode")]

    def preorder(self):
        return [self] + [node for child in self.children for node in child.preorder()]


class Metric:
    """A metric, with its stored rows by call path."""

    def __init__(self, element, cube, members):
        self.type = element.get("type")
        self.name, self.title, self.dtype, self.unit, self.url, self.description = (
            element.findtext(tag) for tag in ("uniq_name", "disp_name", "dtype", "uom", "url",
                                              "descr"))
        require(self.name not in cube.metrics, f"two metrics {self.name}")
        cube.metrics[self.name] = self
        self.children = [Metric(child, cube, members) for child in element.findall("metric")]
        order = cube.root.preorder()
        if self.type == "INCLUSIVE":
            order = [cube.root] + [child for node in order for child in node.children]
        self.read(*(members[f"{element.get('id')}.{part}"] for part in ("index", "data")), order,
                  len(cube.locations))

    def read(self, index, data, order, columns):
        require(index[:11] == b"CUBEX.INDEX" and data[:10] == b"CUBEX.DATA", "a member's magic")
        endian = {b"\1\0\0\0": "<", b"\0\0\0\1": ">"}[index[11:15]]
        self.sparse = {1: True, 3: False}[index[17]]
        if self.sparse:
            count, *positions = (number for number, in struct.iter_unpack(endian + "I", index[18:]))
            require(count == len(order) and positions == list(range(count)), "not every row")
        rows = list(struct.iter_unpack(f"{endian}{columns}{LETTERS[self.dtype]}", data[10:]))
        require(len(rows) == len(order), "the size of the data")
        self.rows = {node.path: list(row) for node, row in zip(order, rows)}


class Cube:
    """A whole file. `locations` holds (node, rank, thread), and `sizes` those of the members."""

    def __init__(self, path):
        with tarfile.open(path, "r:") as archive:
            members = {member.name: archive.extractfile(member).read() for member in archive}
        self.sizes = {name: len(content) for name, content in members.items()}
        require(list(members)[-1] == "anchor.xml", "the anchor is not last")
        require(all(size % 512 for size in list(self.sizes.values())[:-1]), "a full last block")
        self.anchor = members["anchor.xml"].decode()
        require(self.anchor.startswith('<?xml version="1.0" encoding="UTF-8"?>'), "declaration")
        require(not re.search(r"\r|&#|<!--|<(?!attr |parameter |dim )[^<>]*/>", self.anchor),
                "XML that CubeLib does not know")

        top = ElementTree.fromstring(members["anchor.xml"])
        self.attributes = attributes(top)
        self.mirrors = [url.text for url in top.iter("murl")]
        self.read_program(top.find("program"))
        self.read_system(top.find("system"))
        self.metrics = {}
        self.top_metrics = [Metric(element, self, members) for element in top.find("metrics")]

    def read_program(self, program):
        regions = {region.get("id"): region.findtext("name") for region in program.iter("region")}
        self.regions = list(regions.values())
        self.root, = (Cnode(root, regions, ()) for root in program.findall("cnode"))
        nodes = self.root.preorder()
        self.cnodes = {node.path: node for node in nodes}
        require(len(self.cnodes) == len(nodes), "siblings of one name")
        require([node.id for node in nodes] == list(range(len(nodes))), "the ids of cnodes")

    def read_system(self, system):
        machine, = system.findall("systemtreenode")
        self.hosts, self.processes, self.locations = {}, {}, []
        for node in machine.findall("systemtreenode"):
            self.hosts[node.findtext("name")] = attributes(node).get("host")
            for process in node.findall("locationgroup"):
                rank = int(process.findtext("rank"))
                require(rank not in self.processes, "a process in two places")
                self.processes[rank] = process.findtext("name")
                for thread in process.findall("location"):
                    require(int(thread.get("Id")) == len(self.locations), "the ids of locations")
                    self.locations.append((node.findtext("name"), rank,
                                           int(thread.findtext("rank"))))
        self.topologies = {
            cart.get("name"): ([(int(dim.get("size")), dim.get("periodic") == "true")
                                for dim in cart.findall("dim")],
                               {self.locations[int(coord.get("locId"))][1:]:
                                [int(word) for word in coord.text.split()]
                                for coord in cart.findall("coord")})
            for cart in system.iter("cart")}

    def inclusive(self, name, path):
        """A metric's values for a call path and all below it, one for each location."""
        metric = self.metrics[name]
        nodes = self.cnodes[path].preorder()[:1 if metric.type == "INCLUSIVE" else None]
        return [sum(column) for column in zip(*(metric.rows[node.path] for node in nodes))]

    def exclusive(self, name, path):
        """The same for the call path alone."""
        metric = self.metrics[name]
        below = self.cnodes[path].children if metric.type == "INCLUSIVE" else []
        rows = [metric.rows[path]] + [metric.rows[child.path] for child in below]
        return [first - sum(rest) for first, *rest in zip(*rows)]

    def own(self, name, path):
        """The same, and without the child metrics."""
        names = [name] + [child.name for child in self.metrics[name].children]
        rows = [self.exclusive(each, path) for each in names]
        return [first - sum(rest) for first, *rest in zip(*rows)]

    def total(self, name):
        return sum(self.inclusive(name, self.root.path))
