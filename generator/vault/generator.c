#include "roles.h"

int main(int argc, char **argv)
{
    static const KitProgram program = {
        .families = vault_families,
        .validate = vault_validate,
        .measure = vault_measure,
        .simplify = vault_simplify,
        .vary = vault_vary,
    };
    return kit_main(argc, argv, &program);
}
