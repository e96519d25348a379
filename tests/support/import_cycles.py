"""An import-linter contract. The built-in `acyclic_siblings` is about packages, and this one is about files."""

from graphlib import CycleError, TopologicalSorter

from importlinter import Contract, ContractCheck, output


class NoImportCycles(Contract):
    """Fails if files import each other in a circle, counting late imports and those for type checking."""

    def check(self, graph, verbose):
        imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            return ContractCheck(kept=False, metadata={"cycle": error.args[1][::-1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check):
        output.print_error(" -> ".join(check.metadata["cycle"]))
