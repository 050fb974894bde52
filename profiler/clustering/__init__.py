"""Groups log lines into types, each with a readable template."""

from profiler.clustering.clusters import Cluster, cluster
from profiler.clustering.logged import LineType, Sample, line_types

__all__ = ["Cluster", "LineType", "Sample", "cluster", "line_types"]
