# Needs cross-condition modules and their annotations. Makes a page and a GraphML file for each.


include: "module_pages_inputs.smk"


rule gather_modules:
    """Collect each module's networks and best terms."""
    input:
        unpack(page_inputs),
        matrices="<results>/{study}/work/conditions.npz",
    output:
        top_terms="<results>/{study}/tables/top_terms.tsv",
        network_tests="<results>/{study}/tables/network_tests.tsv",
        page_nodes="<results>/{study}/tables/page_nodes.tsv",
        page_edges="<results>/{study}/tables/page_edges.tsv",
        graphml=directory("<results>/{study}/networks"),
    log:
        "<logs>/{study}/gather_modules.log",
    benchmark:
        "<logs>/{study}/gather_modules.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(600, 4),
        runtime=scaled(10, 0.1),
    params:
        settings=settings("highlight"),
        code=code("gather_modules.py"),
    script:
        "../scripts/gather_modules.py"


rule draw_module_pages:
    """Draw one page for each of the largest modules."""
    input:
        summary="<results>/{study}/module_summary.tsv",
        top_terms="<results>/{study}/tables/top_terms.tsv",
        page_nodes="<results>/{study}/tables/page_nodes.tsv",
        page_edges="<results>/{study}/tables/page_edges.tsv",
        network_tests="<results>/{study}/tables/network_tests.tsv",
    output:
        report(
            directory("<results>/{study}/figures/modules"),
            patterns=["module_{module}.png"],
            caption="../report/module.rst",
            category="{study}",
            subcategory="7 Module pages",
            labels={"Module": "{module}"},
        ),
    log:
        "<logs>/{study}/draw_module_pages.log",
    benchmark:
        "<logs>/{study}/draw_module_pages.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(500, 20),
        runtime=scaled(20, 0.1),
    params:
        settings=settings("pages"),
        footnote=footnote,
        code=code("draw_module_pages.py"),
    script:
        "../scripts/draw_module_pages.py"
